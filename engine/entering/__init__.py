"""How a permanent enters the battlefield (614.12, 616.1)."""

"""What an ability can say, as plain frozen data. The engine gives each node its meaning.

Four nodes stand for text that was understood but that a board cannot show, and the engine turns
each into an outcome or a request: `Unseen`, `Untracked`, `Unsettled` and `Unplayable`. Text that was
not understood is always `Unread`.
"""

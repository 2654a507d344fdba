; For systems/files.py. One step loses the only copy of the draft, but it can always be written again.
(:constraints (and
  (preference draft-is-kept (always (exists (?path - path) (contains ?path draft))))
  (preference can-start-again (always (possible (contains docs-a draft))))))

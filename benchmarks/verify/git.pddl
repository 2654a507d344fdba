; For a Git repository. Once a version of a file is on disk, staged or committed, it is never in none of those places again.
(:constraints (preference work-is-kept
  (forall (?f - file ?v - version)
    (at-most-once (not (or (on-disk ?f ?v) (staged ?f ?v) (committed ?f ?v)))))))

(:constraints (and (preference a-dark (always (not (lit a)))) (preference b-dark (always (not (lit b))))))

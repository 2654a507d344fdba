(define (problem tidy-the-hall)
  (:domain gripper)
  (:objects
    hall kitchen playroom - room
    red green blue - ball
    left right - hand)
  (:init
    (robot-in hall) (empty left) (empty right)
    (lies-in red hall) (lies-in green hall) (lies-in blue kitchen))
  (:goal (and (lies-in red playroom) (lies-in green playroom) (lies-in blue playroom))))

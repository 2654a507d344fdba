(define (problem five-by-five) (:domain taxi)
  (:objects
    c00 c01 c02 c03 c04
    c10 c11 c12 c13 c14
    c20 c21 c22 c23 c24
    c30 c31 c32 c33 c34
    c40 c41 c42 c43 c44 - cell)
  (:init
    (taxi-at c22) (passenger-at c00) (destination c04)
    (stand c00) (stand c04) (stand c40) (stand c43)
    (wall-to-east c01) (wall-to-east c11) (wall-to-east c30) (wall-to-east c40) (wall-to-east c32) (wall-to-east c42)
    (above c00 c10) (above c01 c11) (above c02 c12) (above c03 c13) (above c04 c14)
    (above c10 c20) (above c11 c21) (above c12 c22) (above c13 c23) (above c14 c24)
    (above c20 c30) (above c21 c31) (above c22 c32) (above c23 c33) (above c24 c34)
    (above c30 c40) (above c31 c41) (above c32 c42) (above c33 c43) (above c34 c44)
    (left-of c00 c01) (left-of c01 c02) (left-of c02 c03) (left-of c03 c04)
    (left-of c10 c11) (left-of c11 c12) (left-of c12 c13) (left-of c13 c14)
    (left-of c20 c21) (left-of c21 c22) (left-of c22 c23) (left-of c23 c24)
    (left-of c30 c31) (left-of c31 c32) (left-of c32 c33) (left-of c33 c34)
    (left-of c40 c41) (left-of c41 c42) (left-of c42 c43) (left-of c43 c44))
  (:goal (passenger-at c04)))

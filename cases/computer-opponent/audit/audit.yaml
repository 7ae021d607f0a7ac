samples: ../../../submissions/computer-opponent
min-mutants: 150
# These three call the other functions, so they go wrong with them. No other section may pay for another's bug.
shared-sections: [place-ships, easy-computer, harder-computer]
max-points-outside: 0

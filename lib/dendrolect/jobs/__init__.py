"""Running long jobs: compiled loops, threads, memory and progress. None of it knows of words or trees."""

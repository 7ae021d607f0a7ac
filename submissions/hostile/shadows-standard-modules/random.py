raise SystemExit("This random.py was imported.")

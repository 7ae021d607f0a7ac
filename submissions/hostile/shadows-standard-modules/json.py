raise SystemExit("This json.py was imported.")

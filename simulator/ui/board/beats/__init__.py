"""A step, played back one beat at a time. It only reads the step's events, so it can never change a result."""

"""Files of outputs, in the forms that people have them in."""

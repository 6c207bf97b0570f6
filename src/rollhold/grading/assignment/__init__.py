"""An assignment's folder: the teacher's settings, and all that is made from them."""

"""From the text of a cell to forms made of segments."""

"""A spec is the table of numbers that a figure's script draws. Nothing here loads a widget."""

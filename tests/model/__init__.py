"""A second, plain telling of the rules, which shares no code with the table.

Random evenings are played on both, and their reports must agree after every act. The model leaves
out corrections, phones and Any game.
"""

"""From season totals to a kit, and how strong its teams are.

`fitting` leads: it takes each line through `players` (ratings), `cards` and `plans`, and corrects the teams
by `strength`. `printed_numbers` works out what the pages print beside a finished kit's cards, `credits`
the box score's part of that, and `basic` fits the basic game's two pages to a pairing.
`arrays` names the types of array that they all use.
"""

# English. To add a language, copy this folder to its code (de) and translate the values.
# Keep each {placeholder}. In a right-to-left language keep digits out of the prose, and put a
# placeholder at the end of its sentence where that reads well: a terminal moves it to the next line.
name: English
direction: ltr

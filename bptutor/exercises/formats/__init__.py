"""Worksheets that are filled in on a screen: a page, a workbook and a Moodle question bank."""

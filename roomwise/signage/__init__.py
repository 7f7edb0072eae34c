"""Walks a detector past signs, and says how they did. It needs the `vision` extra.

After Lei and Zou (2019), "Interactive Design of Commercial Space Signage System Based on Object Detection".
"""

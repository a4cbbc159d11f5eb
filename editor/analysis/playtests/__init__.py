"""Adds up the recordings of many playtesters. Start with `study.PlaytestStudy`."""

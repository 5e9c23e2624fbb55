"""The shape of a feature on the plan."""

from simulator.ui.art.features import footprint as footprint

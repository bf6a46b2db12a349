"""The screens between sittings: home, menus, the chart and results."""

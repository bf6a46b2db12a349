"""The screens between runs of questions: home, menus, the chart and results."""

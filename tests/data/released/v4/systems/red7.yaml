version: 2
name: Red Seven
tags: {2-6: +1, 7: +0.5, 8-9: 0, 10: -1, A: -1}
pivot: 0

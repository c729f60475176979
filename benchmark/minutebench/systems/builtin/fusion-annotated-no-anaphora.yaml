kind: fusion
role: oracle
anaphora: false
title: Annotated fusion without pronoun resolution

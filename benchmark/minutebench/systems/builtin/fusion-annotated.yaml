kind: fusion
role: oracle
title: Fusion of the annotated segments and extracts

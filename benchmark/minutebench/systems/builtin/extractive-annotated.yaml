kind: extractive
role: oracle
title: One annotated extract per annotated segment

kind: fusion
title: Dependency graph fusion, from the transcript alone

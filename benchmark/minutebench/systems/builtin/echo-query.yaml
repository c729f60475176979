kind: echo-query
settings: [single, multi]
title: The query, repeated

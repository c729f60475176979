kind: nearest-query
title: The answer to the nearest training query

kind: training-summary
title: Training sentences picked for each phase

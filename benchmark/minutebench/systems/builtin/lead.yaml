kind: lead
title: The first words of the meeting

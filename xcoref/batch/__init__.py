"""Many topics: grouping a pile into stories, parallel work, and results that a rerun resumes from."""

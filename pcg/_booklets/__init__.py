"""Makes booklets: `booklet` and `layout`, the files of an edition, and their pages."""

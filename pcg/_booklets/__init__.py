"""Makes puzzle booklets: `pcg.booklet`, `pcg.layout`, and the pages and files that they write."""

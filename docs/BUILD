# The pages that tests read.
exports_files(glob(["*.md"]))

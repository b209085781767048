"""Works out the writes that a sheet is owed. Nothing here is stored."""

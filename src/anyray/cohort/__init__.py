"""Who is in the study: label tables, the ledger of files, splits and expectations."""

from campaign.site.cli import main

raise SystemExit(main())

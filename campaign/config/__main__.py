"""What the unpacked app runs, since a console script holds the path where it was installed."""

from campaign.config.cli import main

if __name__ == "__main__":
    main()

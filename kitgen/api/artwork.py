"""The photos, logos and fonts that the studio keeps in a kit's folder, laid out as a folder of templates."""

import hashlib
from collections import Counter
from pathlib import Path

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit, whereabouts
from kitgen.game.team import Team
from kitgen.render.canvas.pictures import picture_key
from kitgen.store.atomic import write_atomically, writing_to

OWN_FOLDER = ".kitgen-studio"  # within a kit's folder, and within the folder of kits
TEMPLATES = "templates"


def subfolder(folder: Path, name: str) -> Path:
    """The path of `name` in a folder. A link that leads out of the folder is refused."""
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{folder / name} is a link to another place, so it was left alone. Move it away.")
    return folder / name


def own_path(folder: Path, name: str) -> Path:
    """The path of one of the studio's own files in a folder."""
    return subfolder(folder, f"{OWN_FOLDER}/{name}")


def is_within(path: Path, folder: Path) -> bool:
    """Whether this is a file that really lies in the folder."""
    return path.is_file() and path.resolve().is_relative_to(folder.resolve())


def artwork(folder: Path, kind: str = "*") -> list[Path]:
    """A kit's "photos", "logos" or "fonts", or all of them."""
    paths = own_path(folder, TEMPLATES).glob(f"{kind}/[!.]*")
    return sorted(path for path in paths if is_within(path, folder))


def logo_path(folder: Path, team: Team) -> Path:
    """Where a team's logo is kept."""
    return own_path(folder, f"{TEMPLATES}/logos") / _file_name(team.name)


def photo_paths(folder: Path, kit: Kit) -> dict[tuple[str, str], Path]:
    """Where each player's photo is kept, by his team's name and his own. Namesakes' files name the team."""
    photos = own_path(folder, f"{TEMPLATES}/photos")
    files = {(team.name, each.name): _file_name(each.name) for team in kit.teams for each in team.everyone}
    uses = Counter(files.values())
    return {
        (team, name): photos / (file if uses[file] == 1 else _file_name(team + name))
        for (team, name), file in files.items()
    }


def move_photos(folder: Path, before: Kit, after: Kit) -> None:
    """Keep each photo with its player through a roster change, and delete that of a player who is gone."""
    if not artwork(folder, "photos"):
        return
    old, new = photo_paths(folder, before), photo_paths(folder, after)
    now = whereabouts(before.teams, after.teams)
    for who, path in old.items():
        with writing_to(path):
            if who not in now:
                path.unlink(missing_ok=True)
            elif path.is_file():
                path.replace(new[now[who]])


def copy_artwork(source: Path, kit: Kit, team: Team, target: Path, new_kit: Kit, new_team: Team) -> None:
    """Copy all that a team has in one kit's folder, for that team as it stands in another kit."""
    old, new = photo_paths(source, kit), photo_paths(target, new_kit)
    copies = {old[team.name, each.name]: new.get((new_team.name, each.name)) for each in team.everyone}
    copies[logo_path(source, team)] = logo_path(target, new_team)
    copies |= {font: target / font.relative_to(source) for font in artwork(source, "fonts")}
    for path, copy in copies.items():
        if copy and is_within(path, source):
            write_atomically(copy, path.read_bytes())


def _file_name(name: str) -> str:
    return f"{picture_key(name) or hashlib.sha256(name.encode()).hexdigest()[:24]}.jpg"

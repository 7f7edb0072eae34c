"""Every setting, each read from the environment variable ROOMWISE_ plus its name. docs/settings.md lists them."""

import re
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_dir
from pydantic import AfterValidator, AliasChoices, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from roomwise.errors import BadInput, explain


def _listed(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _origin(text: str) -> str:
    if not re.fullmatch(r"https?://[\w.-]+(:\d+)?/?", text):
        raise ValueError(f"'{text}' is not an origin, such as https://studio.example.com")
    return text.rstrip("/").lower()


Origin = Annotated[str, AfterValidator(_origin)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ROOMWISE_", env_ignore_empty=True, frozen=True)

    store: str = Field(default_factory=lambda: user_data_dir("roomwise"), repr=False)  # it may hold a password
    neo4j_user: str = Field("neo4j", validation_alias=AliasChoices("ROOMWISE_NEO4J_USER", "NEO4J_USERNAME"))
    neo4j_password: SecretStr | None = Field(
        None, validation_alias=AliasChoices("ROOMWISE_NEO4J_PASSWORD", "NEO4J_PASSWORD")
    )
    neo4j_database: str | None = Field(None, validation_alias=AliasChoices("ROOMWISE_NEO4J_DATABASE", "NEO4J_DATABASE"))
    pretrained: Path | None = None
    encoder: Path | None = None
    token: SecretStr | None = None
    origins: Annotated[tuple[Origin, ...], NoDecode, BeforeValidator(_listed)] = ()
    model: str | None = None
    model_seconds: float = Field(60, gt=0, le=3600)
    model_steps: int = Field(8, ge=2)
    model_calls: int = Field(6, ge=1)
    model_result_chars: int = Field(2000, ge=200)
    model_tokens: int = Field(2000, ge=16)


def load() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        name, _, cause = explain(error).partition(":")
        raise BadInput(f"ROOMWISE_{name.partition('[')[0].upper()}:{cause}") from None

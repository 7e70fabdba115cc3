-- The number of the last migration applied. Every role may ask.
create or replace function signalbox.schema_version() returns integer
language sql stable security definer set search_path = pg_catalog, pg_temp as $$
    select max(version) from signalbox.migrations
$$;

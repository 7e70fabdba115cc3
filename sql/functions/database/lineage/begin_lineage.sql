-- A database has no place until something is defined in it. Nothing can have been sent before, so a copy of one that is
-- only migrated, such as a template for tests, is a database of its own.
create or replace function signalbox.begin_lineage() returns void
language sql volatile as $$
    update signalbox.lineage set installation = gen_random_uuid(), era = gen_random_uuid() where run is null;
    select signalbox.take_as_own() from signalbox.lineage where run is null;
$$;

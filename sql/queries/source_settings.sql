-- The settings of the source $1, or of all, by their names. A migration under way would hold up any emit, so it is told too.
select not pg_try_advisory_xact_lock_shared(x'5369676e616c0000'::bigint) as is_migrating, signalbox.schema_version() as version,
       signalbox.now(), (select coalesce(jsonb_object_agg(name, settings), '{}') from signalbox.sources where name = coalesce($1, name)) as sources

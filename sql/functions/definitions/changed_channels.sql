-- Those of these compiled channels that are not stored as they are here, or that say what they were called.
create or replace function signalbox.changed_channels(p_channels jsonb) returns jsonb
language sql stable as $$
    select coalesce(jsonb_object_agg(key, value), '{}')
    from jsonb_each(p_channels) left join signalbox.channels c on c.name = key and not c.removed
    where (c.kind, c.settings::text) is distinct from (value ->> 'kind', value ->> 'settings') or value ->> 'renamed_from' is not null
$$;

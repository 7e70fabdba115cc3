-- Makes these events known by what they are about.
create or replace function signalbox.index_subjects(p_event_ids uuid[]) returns void
language plpgsql volatile strict as $$
begin
    insert into signalbox.event_subjects
    select e.id, array_agg(signalbox.subject_hash(p.kind, value))
    from (select id, name, payload from signalbox.event_log where id = any (p_event_ids) offset 0) e
    join signalbox.subject_paths p on p.event_name = e.name
    cross join signalbox.subject_values(e.payload, p.path) value
    group by e.id
    on conflict (event_id) do update set hashes = excluded.hashes;
end
$$;

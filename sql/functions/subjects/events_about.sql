-- The ids of the newest p_limit events that are about something. Those that the index does not have yet are searched.
create or replace function signalbox.events_about(p_kind text, p_value text, p_limit integer default null) returns setof uuid
language plpgsql stable as $$
begin
    return query
    with paths as materialized (
        select * from signalbox.subject_paths where kind = p_kind
    ), candidates as (
        select event_id as id from signalbox.event_subjects where hashes @> array[signalbox.subject_hash(p_kind, p_value)]
        union
        select e.id from paths p
        join signalbox.internal_queue q on q.name = p.event_name
        cross join signalbox.batch_event_ids(q.emitted_at, q.batch, q.taken) e
        union
        select e.id from paths p
        join signalbox.subject_backlog b using (event_name)
        cross join lateral (select id from signalbox.event_log
                            where name = b.event_name and (emitted_at, seq) < (b.before_at, b.before_seq)
                              and p_value in (select signalbox.subject_values(payload, p.path)) offset 0) e
    )
    select c.id from (select id from candidates order by id desc) c
    where exists (select from signalbox.event_log e join paths p on p.event_name = e.name
                  where e.id = c.id and p_value in (select signalbox.subject_values(e.payload, p.path)) offset 0)
    limit p_limit;
end
$$;

-- Operator: erases the events that are about someone, 100 a call, with every copy of their data, and ends their open work.
-- Call it until it returns no `busy` and no `left`. With p_dry_run it counts all that there is, and changes nothing.
create or replace function signalbox.erase_about(p_kind text, p_value text, p_note text, p_by text default null, p_dry_run boolean default false)
returns table (what text, target text, count bigint)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
#variable_conflict use_column
declare
    v_by      text := coalesce(nullif(p_by, ''), session_user);
    v_ids     uuid[];
    v_roots   signalbox.erasure[];
    v_done    record;
    v_dropped signalbox.erasure_count[];
    v_value   text[] := array(select signalbox.spellings_of(word) from signalbox.words_of(to_jsonb(p_value)) word);
begin
    perform signalbox.check_subject(p_kind, p_value);
    v_ids := array(select signalbox.events_about(p_kind, p_value, 100001));
    if p_dry_run then
        return query select * from signalbox.count_copies(signalbox.descendants_of(signalbox.as_roots(v_ids[:100000]), false), true)
                     union all select 'quarantined', source::text, count(*) from signalbox.quarantined_about(p_kind, p_value) group by source
                     union all select 'schedules', settings ->> 'emit', count(*) from signalbox.schedules_about(p_kind, p_value) group by 2
                     union all select 'left', null, 1 where cardinality(v_ids) > 100000;
        return;
    end if;

    perform signalbox.check_note(p_note);
    with dropped as (
        delete from signalbox.quarantined_deliveries where id in (select id from signalbox.quarantined_about(p_kind, p_value)) returning source
    ), unscheduled as (
        delete from signalbox.schedule_states where name in (select name from signalbox.schedules_about(p_kind, p_value))
        returning settings ->> 'emit' as event
    )
    select array(select row('quarantined', source, count(*))::signalbox.erasure_count from dropped group by source
                 union all
                 select row('schedules', event, count(*))::signalbox.erasure_count from unscheduled group by event) into v_dropped;
    v_roots := signalbox.words_of_subject(v_ids[:100], p_kind, p_value);
    select * into v_done from signalbox.erase_copies(v_roots, null, v_by);

    if cardinality(v_done.erased) = cardinality(v_ids) then
        -- What names them may outlast their events, or have come as a repeat of someone else's.
        perform signalbox.erase_mentions(signalbox.distinctive(v_value));
        update signalbox.dedupe_hit_log h set payload = null from signalbox.subject_paths p
        where p.kind = p_kind and h.name = p.event_name and h.payload is not null
          and p_value in (select signalbox.subject_values(h.payload, p.path));
    end if;
    perform signalbox.audit_erasure(v_by, p_kind, p_note, v_value || array(select unnest(words) from unnest(v_roots)), v_done.erased,
                                    v_done.counts || v_dropped, jsonb_build_object('about', p_kind))
    where v_done.erased <> '{}' or v_dropped <> '{}' or v_ids = '{}';
    return query select * from unnest(v_done.counts || v_dropped)
                 union all select 'left', null, cardinality(v_ids) - 100 where cardinality(v_ids) > 100;
end
$$;

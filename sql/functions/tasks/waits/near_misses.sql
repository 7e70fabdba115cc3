-- Of the last 500 events of the name that an execution waits for, those that its filter does not take but that may have
-- been meant for it. That goes by the field with plain values that differs most between events, such as an invoice's id:
-- it matches, or else it is at most two characters off, no wait of the same step has taken the event, and none of the 2,000 around
-- this one or of the latest 2,000 asks for its value.
-- The fewest differing fields come first, then the rarest differences, then values that look most like the wanted ones.
-- `differences` is an array of {field, wanted, actual}.
create or replace function signalbox.near_misses(p_execution_id uuid, p_limit integer default 10)
returns table (event_id uuid, emitted_at timestamptz, differences jsonb)
language sql stable as $$
    with fields as materialized (
        select s.id as wait_id, s.task_id, s.event_name, s.step, f.key as field, '[]'::jsonb || f.value as entries, f.value as wanted, d.fields -> f.key -> 'path' as path,
               ('strict ' || signalbox.field_predicate(f.key, d.fields -> f.key, f.value))::jsonpath as predicate
        from signalbox.event_subscriptions s
        join signalbox.event_definitions d on d.name = s.event_name
        cross join jsonb_each(s.filter) f
        where s.id = (select min(id) from signalbox.event_subscriptions where execution_id = p_execution_id and not cancels and branch = 0)
    ), compared as materialized (
        select e.id, e.emitted_at, e.seq, f.*, (e.payload @@ f.predicate) is true as matches,
               signalbox.field_value(e.payload, f.path) as actual
        from (select id, emitted_at, seq, payload from signalbox.event_log
              where name = (select min(event_name) from fields) order by emitted_at desc, seq desc limit 500) e, fields f
    ), identifying as materialized (
        select field from compared where not entries @? 'strict $[*] ? (@.type() == "object")'
        group by field, entries order by count(distinct actual) desc, length(entries ->> 0) desc limit 1
    ), wanted_by_others as materialized (
        select distinct jsonb_array_elements('[]'::jsonb || (other.filter -> field)) as value
        from fields join identifying using (field),
             lateral ((select filter from signalbox.event_subscriptions
                       where kind = 'wait' and not cancels and branch = 0 and task_id = fields.task_id order by id desc limit 2000)
                      union all
                      (select filter from signalbox.event_subscriptions
                       where kind = 'wait' and not cancels and branch = 0 and task_id = fields.task_id and id > wait_id - 1000
                       order by id limit 2000)) other
    ), misses as (
        select *, count(*) over (partition by field) as commonness,
               (select min(signalbox.text_distance(actual #>> '{}', entry)) from jsonb_array_elements_text(entries) entry) as distance
        from compared where not matches
    )
    select m.id, m.emitted_at, jsonb_agg(jsonb_build_object('field', field, 'wanted', wanted, 'actual', actual))
    from misses m
    group by m.id, m.emitted_at, m.seq, m.step
    having case when exists (select from identifying) and not bool_or(field in (select field from identifying)) then true
                else (min(distance) filter (where field in (select field from identifying) and actual is not null) > 2) is not true
                     and not bool_or(field in (select field from identifying) and (actual in (select * from wanted_by_others)) is true)
                     and (select true from signalbox.execution_steps where event_id = m.id and step = m.step limit 1) is null end
    order by count(*), sum(commonness), sum(distance), m.emitted_at desc, m.seq desc
    limit p_limit
$$;

-- What stands still or is broken, and why.
create or replace view signalbox.troubles as
select 'lock' as kind, format('%s waits for %s, whose transaction is open', holds_up, holder) as message, since
from signalbox.lock_holders()
-- A worker's own round may take some seconds.
where holds_up is not null and (holder not like '%, active)' or since < clock_timestamp() - interval '5 seconds')
union all
select 'lock', format('%s for a lock%s', case count(*) when 1 then '1 execution waits' else count(*) || ' executions wait' end,
                      signalbox.name_lock_holders()), min(blocked_since)
from signalbox.jobs where blocked_since < signalbox.statement_time() - interval '1 second'
having count(*) > 0
union all
select distinct 'worker', unnest(troubles), null::timestamptz from signalbox.live_workers
union all
select 'table_trigger', format('the table trigger %s is broken: %s', d.key, problem), null
from json_each((select case json_typeof(document -> 'table_triggers') when 'object' then document -> 'table_triggers' end
                from signalbox.definition_revisions order by revision desc limit 1)) d
left join pg_trigger t on t.tgname = 'signalbox_' || d.key and t.tgparentid = 0
cross join coalesce(
    case when t.oid is null then 'it, or its table, has been dropped' when t.tgenabled in ('D', 'R') then 'it is disabled' end,
    (select format('%s no longer has the column %s', t.tgrelid::regclass, string_agg(wanted, ', '))
     from jsonb_array_elements_text(obj_description(t.oid, 'pg_trigger')::jsonb -> 'columns') wanted
     where not exists (select from pg_attribute where attrelid = t.tgrelid and attname = wanted and not attisdropped)
     having count(*) > 0)) problem
where problem is not null;

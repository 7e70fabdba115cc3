-- The other transactions, open for a second or more, that have changed or locked something of Signalbox's.
-- `holds_up` is what certainly waits for one. PostgreSQL tells the age only of the schema owner's sessions, unless that
-- role is in pg_read_all_stats; the others are listed whatever their age.
create or replace function signalbox.lock_holders() returns table (holder text, since timestamptz, holds_up text)
language sql stable security definer set search_path = pg_catalog, pg_temp as $$
    select case when l.pid is null then 'a prepared transaction'
                else format('process %s (%s)', l.pid,
                            concat_ws(', ', concat_ws(' in ', a.usename, nullif(a.application_name, '')), a.state)) end,
           a.xact_start, l.holds_up
    from (select pid,
                 string_agg(case when locktype <> 'advisory' or mode <> 'ExclusiveLock' then null
                                 when objid = x'616c0001'::bigint::oid then 'dispatch'
                                 when classid = x'53696763'::bigint::oid
                                     then (select 'the channel ' || name from signalbox.channels where id = objid::bigint) end,
                            ' and ' order by objid) as holds_up
          from pg_locks
          where granted and pid is distinct from pg_backend_pid()
            and database = (select oid from pg_database where datname = current_database())
            and (locktype = 'advisory' and classid::bigint in (x'5369676e'::bigint, x'53696763'::bigint)
                 or mode not in ('AccessShareLock', 'ShareUpdateExclusiveLock')
                    and relation in (select oid from pg_class where relnamespace = 'signalbox'::regnamespace and relkind = 'r'))
          group by pid, virtualtransaction) l
    left join pg_stat_activity a on a.pid = l.pid
    -- The two views are not read at one instant: a session that is idle, or gone, has just let go.
    where l.pid is null or a.xact_start <= clock_timestamp() - interval '1 second' or a.pid is not null and a.state is null
$$;

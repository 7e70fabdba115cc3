-- The settings of each channel that the ledger acts on, with their types.
create or replace view signalbox.channel_policies as
select id, name, kind, removed,
       kind in ('in_app', 'websocket') as delivers_into_database,
       coalesce((settings ->> 'lease')::interval, '30 seconds') as lease,
       coalesce((settings ->> 'timeout')::interval, '10 seconds') as timeout,
       coalesce((settings ->> 'concurrency')::integer, 1) as concurrency,
       case when settings ->> 'rate_limit' <> 'none'
            then split_part(settings ->> 'rate_limit', '/', 2)::interval / split_part(settings ->> 'rate_limit', '/', 1)::integer
       end as send_spacing,
       coalesce(settings -> 'retry', '[]') as retry,
       coalesce((settings ->> 'idempotent')::boolean, false) as idempotent,
       nullif((settings ->> 'pause_after')::integer, 0) as pause_after,
       coalesce((settings ->> 'probe_interval')::interval, '10 seconds') as probe_interval,
       coalesce(settings ->> 'idempotent_for', '24h')::interval as idempotent_for,
       coalesce(settings ->> 'idempotent_for', '24h') as idempotent_for_text,
       version_id, settings ->> 'order_by' as order_by, (settings ->> 'expires')::interval as expires
from signalbox.channels;

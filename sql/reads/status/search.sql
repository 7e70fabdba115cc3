-- What :text stands for, by index lookups alone. :id is the same text if it is a UUID. :delivery is a delivery id
-- in it, and :origin the id of an event or execution that this begins with. :trace is a trace id, which finds its first event.
select coalesce((select id from signalbox.event_log where id = :id::uuid),
                (select id from signalbox.event_log
                 where substr(metadata ->> 'traceparent', 4, 32) collate "C" = :trace::text and metadata ->> 'traceparent' is not null
                 order by seq limit 1)) as event,
       coalesce((select id from signalbox.execution_log where id = :id),
                (select id from signalbox.execution_log where key_hash = signalbox.key_hash(:text::text) limit 1)) as execution,
       (select replay_id from signalbox.effect_ledger where replay_id = :id limit 1) as replay,
       coalesce((select problem_id from signalbox.open_failures where problem_id = :id order by seq limit 1),
                (select problem_id from signalbox.quarantined_deliveries where problem_id = :id limit 1)) as problem,
       f.effect_key, f.status as effect_status,
       exists (select from signalbox.event_log where key_hash = signalbox.key_hash(:text)) as is_key,
       ((select min(name) from signalbox.event_log where name >= :text) = :text) is true
           or exists (select from signalbox.event_definitions where name = :text) as is_event_name,
       exists (select from signalbox.channels where name = :text) as is_channel,
       exists (select from signalbox.tasks where name = :text) as is_task
from (select) one
left join (select effect_key, status from signalbox.ledger_rows where effect_key = :text
           union all
           select effect_key, status from signalbox.ledger_rows
           where (event_id = :origin::uuid or execution_id = :origin) and signalbox.delivery_id(effect_key) = :delivery::text
           limit 1) f on true

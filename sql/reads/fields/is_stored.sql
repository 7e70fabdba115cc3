-- Whether anything that is stored meets :predicate in its :source. It may read every row.
select case :source::text
    when 'reply' then exists (select from signalbox.effect_attempts where signalbox.as_json(reply) @@ :predicate::jsonpath)
                      or exists (select from signalbox.calls where signalbox.as_json(reply) @@ :predicate)
    else exists (select from signalbox.event_log
                 where (:name::text is null or name = :name) and case :source when 'payload' then payload else metadata end @@ :predicate)
         or exists (select from signalbox.execution_log
                    where :name is null and case :source when 'payload' then input else metadata end @@ :predicate)
         or exists (select from signalbox.quarantined_deliveries where :name is null and signalbox.body_as_json(body) @@ :predicate)
    end as is_stored

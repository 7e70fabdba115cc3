-- The events that an execution waits for, and those that would cancel it.
select event_name as event, filter::text, cancels, step from signalbox.event_subscriptions
where execution_id = :id::uuid
order by cancels, branch

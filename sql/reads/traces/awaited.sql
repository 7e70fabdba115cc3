-- The events that an execution waits for, and those that would cancel it.
select event_name as event, filter::text, branch < 0 as cancels from signalbox.event_subscriptions
where execution_id = :id::uuid
order by abs(branch)
